export async function loadGrammar() {}
