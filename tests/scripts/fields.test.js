import assert from "node:assert/strict";
import { test } from "node:test";
import { readNumber, writeNumber } from "../../site_template/scripts/widgets/fields/numerals.js";
import { search } from "../../site_template/scripts/widgets/fields/search.js";

const NUMERALS = {
  en: {},
  de: { decimal: ",", group: "." },
  fr: { decimal: ",", group: "\u202f" },
  es: { decimal: ",", group: ".", grouping: [3, 3, 5] },
  hi: { grouping: [3, 2, 4] },
  sv: { decimal: ",", group: "\u00a0" },
};
const read = (text, language = "en", unit = "") =>
  readNumber(text, NUMERALS[language], unit)?.value ?? null;

test("numbers that have one meaning have it in any language", () => {
  const meanings = [
    [2.5, "2,5", "2.5", " +2.50 ", "２．５", "٢٫٥", "२.५", "25e-1", "2,5 kg", "2.5KG", "€2,50"],
    [-3, "-3", "−3", "– 3", "-3.", "-3,", "-$3"],
    [0.125, "0,125", "0.125", ".125", ",125"],
    [1234.5, "1 234,5", "1\u202f234,5", "1,234.5", "1.234,5", "1'234.5", "1234,500"],
    [1234567, "1,234,567", "1.234.567", "12,34,567", "1 234 567"],
    [0, "-0", "000"],
    [null, "", "-", ".", "1e", "1e-", "ten", "1.2.3", "1,2,3", "1,23.5", "1,234,5", "0x10", "10²"],
    [null, "1/2", "3-4", "NaN", "Infinity", "5 km", "2½", "1.234,567.8"],
  ];
  for (const [meant, ...spellings] of meanings) {
    for (const text of spellings) {
      for (const language of ["en", "de"]) assert.equal(read(text, language, " kg"), meant, text);
    }
  }
});

test("the language decides between a thousand and one", () => {
  assert.deepEqual([read("1,234"), read("1.234")], [1234, 1.234]);
  assert.deepEqual([read("1,234", "de"), read("1.234", "de")], [1.234, 1234]);
  assert.ok(readNumber("1,234", {}).doubtful && !readNumber("1,23", {}).doubtful);
});

test("a field writes as the language does, and reads that back", () => {
  let seed = 1;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  for (const language of Object.keys(NUMERALS)) {
    for (let count = 0; count < 200; count += 1) {
      const size = (random() - 0.5) * 10 ** (random() * 30 - 9);
      const value = Number(size.toPrecision(1 + Math.floor(random() * 16)));
      const written = writeNumber(value, NUMERALS[language]);
      assert.equal(read(written, language), value, language);
      if (written.includes("e")) continue;
      const options = { useGrouping: Math.abs(value) >= 1e4, maximumSignificantDigits: 17 };
      assert.equal(written, value.toLocaleString(language, options).replace("-", "−"));
    }
  }
});

test("search ignores case, accents and order, and puts the best first", () => {
  const labels = ["Papua New Guinea", "Guinea-Bissau", "Guinea", "Łódź", "İzmir", "Gießen", "東京"];
  labels.push("Côte d’Ivoire", "Congo, Dem. Rep.", "Tromsø", "Lünd", "Lund", "Ἀθῆναι");
  const options = labels.map((label) => ({ label }));
  const found = (typed) => search(options, typed).map(({ label }) => label);
  assert.deepEqual(found("GUINEA"), ["Guinea", "Guinea-Bissau", "Papua New Guinea"]);
  assert.deepEqual(found("lund"), ["Lund", "Lünd"]);
  assert.deepEqual([found(" "), found("[a-z]*")], [labels, []]);
  const typed = ["lodz", "izmir", "giessen", "京", "cote d'iv", "rep congo", "tromso", "αθηναι"];
  assert.deepEqual(typed.flatMap(found), [...labels.slice(3, 10), "Ἀθῆναι"]);
});
