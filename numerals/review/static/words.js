// A word in colour. A morph has the colour of its value, so that a wrong value shows too.

import { h } from "./dom.js";

const BASE_COLOURS = 4;

export function colour({ value, gloss }) {
  if (value === null) return gloss === null ? "unknown" : "no-value";
  if (value.length < 2 || value === "10") return `value-${value}`;
  return `base-${(Number(value[0]) + value.length) % BASE_COLOURS}`;
}

const surface = ({ sounds }) => sounds.map(([heard]) => heard).filter(Boolean);

/** The underlying form between slashes, where it is not what is heard. */
function underlying({ sounds }) {
  const form = sounds.map(([, meant]) => meant).join("");
  return sounds.some(([heard, meant]) => heard !== meant) && h("small.ipa", {}, `/${form || "∅"}/`);
}

export function smallWord({ morphs }, withUnderlying = false) {
  const part = (morph) =>
    h(
      `span.morph.${colour(morph)}`,
      { title: morph.gloss ?? "" },
      surface(morph).join("") || "∅",
      withUnderlying && underlying(morph),
    );
  return h("span.word.ipa", {}, morphs.map(part));
}

/** The boundaries of a word, each as the number of surface sounds before it. */
export function cutsOf({ morphs }) {
  let total = 0;
  const ends = morphs.map((morph) => (total += surface(morph).length));
  return [...new Set(ends)].filter((end) => end > 0 && end < total);
}

/** A large word with its glosses, and a button in each gap between two surface sounds. */
export function largeWord({ morphs }, gapButton) {
  let position = 0;
  return morphs.map((morph) => {
    const boundary = position && surface(morph).length && gapButton(position, true);
    const sounds = morph.sounds
      .filter(([heard]) => heard)
      .map(([heard, meant], index) => {
        const gap = index && gapButton(position, false);
        position++;
        return [gap, h(`span.${heard === meant ? "" : "altered"}`, {}, heard)];
      });
    const block = h(`div.morph.ipa.${colour(morph)}`, {}, sounds.length ? sounds : "∅");
    const value = morph.value && h("b", {}, morph.value);
    const label = h("div.gloss", {}, underlying(morph), h("span", {}, morph.gloss ?? "new"), value);
    return [boundary, h("div.part", {}, block, label)];
  });
}

/** The word with other boundaries, until the server has named its parts. */
export function roughly({ morphs }, cuts) {
  const sounds = morphs.flatMap(surface).map((heard) => [heard, heard]);
  const piece = (start, index) => ({
    sounds: sounds.slice(start, cuts[index]),
    gloss: null,
    value: null,
  });
  return { morphs: [0, ...cuts].map(piece) };
}
