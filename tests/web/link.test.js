// The text of links, without a browser. site_links.test.js opens them.
import assert from "node:assert/strict";
import { test } from "node:test";

import {
  formatLink,
  parseLink,
  patternOf,
  settingsOf,
} from "../../src/interactive/page/site/link.js";

/** As a browser hands over what was typed after the `#`. */
const typed = (text) => ({ ...parseLink(new URL(`http://localhost/#${text}`).hash.slice(1)) });

test("the plus of a soup's symmetry is no space", () => {
  assert.deepEqual(typed("pattern=soup:D2_+1/k+1"), { pattern: "soup:D2_+1/k 1" });
});

test("a link means the same however it was typed or escaped", () => {
  const fields = {
    pattern: "x = 3, y = 3, rule = B3/S23:T30+1,20 3o$o!",
    rule: "Day & Night",
    grid: "K30*+1,20",
    g: "1e+6",
  };
  const joined = (escape) =>
    Object.entries(fields).map(([name, value]) => `${name}=${escape(value)}`);
  for (const text of [
    joined(String).join("&"),
    joined(String).join("&amp;"),
    joined((value) => value.replaceAll(" ", "+")).join("&"),
    `${joined(encodeURIComponent).join("&")}).`,
    encodeURIComponent(joined(encodeURIComponent).join("&")),
    String(new URLSearchParams(fields)),
    formatLink(fields),
  ])
    assert.deepEqual(typed(text), fields, text);
});

test("short forms, capitals and odd signs are read", () => {
  assert.deepEqual(typed("gosper gun&PLAY&G=4&"), { pattern: "gosper gun", play: "", g: "4" });
  assert.deepEqual(typed("pattern=#N 100% größer"), { pattern: "#N 100% größer" });
  assert.deepEqual(typed("pattern=x=3,y=1,rule=B3/S23:T9,9+3o!"), {
    pattern: "x=3,y=1,rule=B3/S23:T9,9 3o!",
  });
  assert.deepEqual(typed("rule=R3,C2,S3,B4,N+"), { rule: "R3,C2,S3,B4,N+" });
  assert.deepEqual(settingsOf(typed("pattern=o!&play=false&follow=1&reply=1")), { follow: "1" });
});

test("what trackers add to a link is no part of it", () => {
  for (const tail of ["&utm_source=mail", "?utm_source=a&utm_medium=b", "&amp;fbclid=x-y"])
    assert.deepEqual(typed(`pattern=glider&g=4${tail}`), { pattern: "glider", g: "4" });
  assert.deepEqual(settingsOf(typed("pattern=glider&g=4&_ga=1.2&ref_src=x")), { g: "4" });
});

test("whatever is written is read back", () => {
  for (const pattern of [".O.\n..O\nO...", "#C a&g=4 + 50%25 (b)\no!", "o! (x)", "o!,", "é😀"])
    assert.deepEqual(typed(formatLink({ pattern })), { pattern });
});

test("a bad link names its cause", () => {
  for (const [text, cause] of [
    ["pattern=", /names no pattern/],
    ["g=4&view=diff", /names no pattern/],
    ["pattern=glider&g=", /g= has no value/],
    ["pattern=glider&vi", /cut short/],
    ["pattern=bo%242bo%2", /cut short/],
    ["pattern=bo$2bo…", /cut short/],
    ["pattern=bo$2bo...", /cut short/],
    ["pattern=o!&g=1&g=2", /g= twice/],
    ["pattern=o!&data=H4sI", /both/],
    ["data=H4sIAAAA", /cut short/],
    [`data=H4sI${"A".repeat(30)}*`, /'\*' does not belong/],
    [`data=${"A".repeat(32)}`, /not gzip/],
    [`pattern=o!&g=${"9".repeat(70_000)}`, /g= is too long/],
  ]) {
    assert.throws(() => [patternOf(typed(text)), settingsOf(typed(text))], cause, text);
  }
});
