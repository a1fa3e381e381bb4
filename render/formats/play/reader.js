/** A note's words, a boxful at a time, with the cells, rows and columns that they name. */

/** @import { Phrase } from "./types" */

/** As in "2", "1–3" or "3, 5 and 7–9". */
const LIST = String.raw`\d+(?:(?:, | and | or |–)\d+)*`;
/** As in "row 4, column 1", "column 2, rows 9 and 10" or "rows 7 and 8"; but not "column 1 of that row". */
const PLACES = new RegExp(`((?:row|column)s? ${LIST}(?:, (?:row|column)s? ${LIST})?)(?![\\d–]| of that)`, "i");
const TAGS = "abcdefghjkmnpqrstuvwxyz";

/** The rows or the columns in a phrase, from 0. @param {string} text @param {"row" | "column"} word */
function listed(text, word) {
  const [, list = ""] = text.match(new RegExp(`${word}s? (${LIST})`, "i")) ?? [];
  return [...list.matchAll(/(\d+)(?:–(\d+))?/g)].flatMap(([, first, last = first]) =>
    Array.from({ length: Number(last) - Number(first) + 1 }, (_, index) => Number(first) - 1 + index),
  );
}

/** Each sentence as its phrases. A cell has the same tag wherever it is named. @param {string} words @returns {Phrase[][]} */
function sentencesOf(words) {
  /** @type {Map<string, string>} */
  const tags = new Map();
  return (words.match(/.+?(?:\.\s|$)/gs) ?? []).map((sentence) =>
    sentence.split(PLACES).map((text, index) => {
      const isPlace = index % 2 === 1;
      const [rows, columns] = isPlace ? [listed(text, "row"), listed(text, "column")] : [[], []];
      if (rows.length !== 1 || columns.length !== 1) return { text, rows, columns };
      const cell = `${rows} ${columns}`;
      if (!tags.has(cell)) tags.set(cell, TAGS[tags.size % TAGS.length]);
      return { text, rows, columns, tag: tags.get(cell) };
    }),
  );
}

export class Reader {
  /** @param {HTMLElement} box What the words must fit. @param {HTMLElement} paragraph @param {HTMLElement} more The button that turns the page. */
  constructor(box, paragraph, more) {
    this.box = box;
    this.paragraph = paragraph;
    this.more = more;
    this.words = "";
    /** @type {Phrase[][]} */
    this.pages = [[]];
    this.page = 0;
  }

  /** The phrases that are in sight. */
  get phrases() {
    return this.pages[this.page];
  }

  /** Part the words into pages of whole sentences, and show the first. @param {string} words */
  open(words) {
    this.words = words;
    const sentences = sentencesOf(words);
    this.more.hidden = true;
    this.pages = [sentences.flat()];
    if (!this.fits(this.pages[0])) {
      this.more.hidden = false;
      this.pages = [];
      // A sentence that is too long for a page of its own may break between phrases.
      const parts = sentences.flatMap((sentence) => (this.fits(sentence) ? [sentence] : sentence.map((one) => [one])));
      for (const part of parts) {
        const last = this.pages.at(-1);
        if (last && this.fits([...last, ...part])) last.push(...part);
        else this.pages.push([...part]);
      }
    }
    this.turnTo(0);
  }

  /** After the last page comes the first. @param {number} page */
  turnTo(page) {
    this.page = page % this.pages.length;
    this.write(this.phrases);
    this.box.scrollTop = 0;
    this.more.hidden = this.pages.length < 2;
    this.more.textContent = this.page + 1 < this.pages.length ? "More" : "Again";
    this.more.dataset.page = `${this.page + 1}/${this.pages.length}`;
  }

  /** @param {Phrase[]} phrases */
  fits(phrases) {
    this.write(phrases);
    return this.box.scrollHeight <= this.box.clientHeight;
  }

  /** @param {Phrase[]} phrases */
  write(phrases) {
    const spans = phrases.map(({ text, tag }) => {
      const span = Object.assign(document.createElement("span"), { textContent: text });
      if (tag) span.dataset.tag = tag;
      return span;
    });
    this.paragraph.replaceChildren(...spans);
  }
}
