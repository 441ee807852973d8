"""The sounds of a made-up language: its syllables, and how its forms wear down and meet."""

import random

CONSONANTS = [*"ptkmnslrwjbdghfʃŋʔzvɲx", "tʃ", "ts", "kʰ", "tʰ"]
VOWELS = [*"aiueoəɛɔ", "aː", "iː"]
TONES = ["⁵⁵", "³³", "²¹", "³⁵"]
SOFTENED = dict(zip("ptksbdfhgnlrm", "bdgzvrvpɣmrln", strict=True))
LETTERS = dict(
    zip(
        ["aː", "iː", "ə", "ɛ", "ɔ", "ʃ", "tʃ", "ts", "kʰ", "tʰ", "ŋ", "ɲ"],
        ["aa", "ie", "e", "ei", "ou", "sh", "ch", "ts", "kh", "th", "ng", "ny"],
        strict=True,
    )
)
SIGNS = [chr(code) for code in range(0x4E00, 0x4E40)]


class Sounds:
    def __init__(self, seed):
        self.random = draw = random.Random(seed)
        self.chosen, self.used = {}, set()
        self.consonants = CONSONANTS[:8] + draw.sample(CONSONANTS[8:], draw.randint(3, 16))
        self.vowels = VOWELS[: draw.randint(3, 10)]
        # Where a few sounds are common, words begin and end alike by chance.
        self.weights = {sound: draw.expovariate(1) + 0.15 for sound in CONSONANTS + VOWELS}
        self.weights["a"] += draw.choice([0, 1, 3])
        self.codas, self.clusters = draw.choice([0, 0.2, 0.5, 0.7]), draw.choice([0, 0, 0.2])
        self.tonal, self.signs = self.chance(0.1), self.chance(0.03)
        self.syllables = draw.choice([[1, 1, 2], [1, 2, 2], [1, 2, 2], [2, 2, 3]])
        # A list of underlying forms has no changes of sound.
        self.changing = not self.signs and self.chance(0.7)

    def chance(self, share):
        return self.random.random() < share

    def once(self, key, choose):
        """A choice that holds for the whole language."""
        if key not in self.chosen:
            self.chosen[key] = choose()
        return self.chosen[key]

    def habit(self, key, share):
        return self.once(key, lambda: self.chance(share))

    def written(self, form):
        if self.tonal or not self.habit("spelled", 0.2):
            return form
        return tuple(letter for sound in form for letter in LETTERS.get(sound, sound))

    def pick(self, sounds):
        return self.random.choices(sounds, [self.weights[sound] for sound in sounds])[0]

    def vowel(self):
        return self.pick(self.vowels)

    def coda(self):
        return self.pick(self.consonants[:9])

    def syllable(self, light=False):
        if self.signs:
            return (self.random.choice(SIGNS),)
        onset = (self.pick(self.consonants),) * self.chance(0.88)
        onset += (self.pick("rlwj"),) * (bool(onset) and self.chance(self.clusters))
        coda = (self.coda(),) * (self.chance(self.codas) and not light)
        return (*onset, self.vowel(), *coda, *[self.random.choice(TONES)] * self.tonal)

    def coin(self, size=None, light=False):
        usual = 1 if self.tonal or self.signs else self.random.choice(self.syllables)
        for attempt in range(99):
            form = sum((self.syllable(light) for _ in range((size or usual) + attempt // 30)), ())
            if form not in self.used and (size or self.signs or len(form) > 1):
                break
        self.used.add(form)
        return form

    def like(self, neighbour):
        """A new word. Numbers that are counted in a row tend to alliterate and to rhyme."""
        form = self.coin()
        if self.signs or self.tonal:
            return form
        if neighbour[2:] and self.chance(0.12):
            size = self.random.choice([1, 2])
            echo = neighbour[:size] + form[size:], form[:-size] + neighbour[-size:]
            form = self.random.choice(echo) if form[size + 1 :] else form
        if self.habit("rhymes", 0.2) and self.chance(0.75):
            form = (*stem_of(form), self.once("rhyme", self.vowel))
        return form

    def ending(self, sizes=(1, 1, 1, 2), vocalic=0.5):
        form = self.coin(self.random.choice(sizes))
        if not self.signs and self.chance(vocalic):
            return form[next(i for i, sound in enumerate(form) if sound in VOWELS) :]
        return form

    def worn(self, form, changes=("end", "end", "start", "sound", "sound", "drop", "add")):
        form, draw = list(form), self.random
        if self.tonal:
            form[-1] = draw.choice(TONES) if form[-1] in TONES else form[-1]
            return tuple(form)
        for _ in range(draw.choice([1, 1, 2])):
            change, place = draw.choice(changes), draw.randrange(len(form))
            if change == "sound":
                old = form[place]
                form[place] = self.vowel() if old in VOWELS else SOFTENED.get(old, old)
            elif change == "onset":
                form[0] = self.vowel() if form[0] in VOWELS else self.pick(self.consonants)
            elif change == "add":
                form.append(self.coda() if form[-1] in VOWELS else self.vowel())
            elif len(form) > 2:
                del form[{"end": -1, "start": 0, "drop": place}[change]]
        return tuple(form)

    def meeting(self, left, right, series):
        """Two forms as they sound in a row. A sound that comes between them joins one of them."""
        if not self.changing or self.tonal:
            return left, right
        if left[-1] in VOWELS and right[0] in VOWELS:
            if left[2:] and self.habit("elides", 0.55):
                return left[:-1], right
            if self.habit((series, "glides"), 0.2):
                return left, (self.once("glide", lambda: self.pick("hjwʔn")), *right)
        elif left[-1] in "mnŋ" and self.habit("softens", 0.2):
            return left, (SOFTENED.get(right[0], right[0]), *right[1:])
        elif VOWELS.count(left[-1]) + VOWELS.count(right[0]) == 0 and left[2:]:
            if self.habit((series, "assimilates"), 0.08):
                return (*left[:-1], right[0]), right
            if left[-1] == right[0] and self.habit("degeminates", 0.5):
                return left[:-1], right
        return left, right


def stem_of(form):
    """Without its final vowel."""
    return form[:-1] if form[2:] and form[-1] in VOWELS else form
