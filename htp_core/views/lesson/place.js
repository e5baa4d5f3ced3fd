// Where a student is in the lessons, as the address holds it: lesson=rules&page=2&guess=2.1

/**
 * @typedef {"search" | "hash"} Where The app's query, or what follows the # of a static page.
 *
 * @typedef {object} Place
 * @property {string} lesson
 * @property {number} page From 0, like the pages and options of `guesses`. The address counts from 1.
 * @property {Map<number, number>} guesses The option that was picked on each page.
 */

const GUESS = /^([1-9]\d{0,2})\.([1-9]\d{0,2})$/;

/**
 * @param {Where} where
 * @returns {Place}
 */
export function readPlace(where) {
  const parameters = new URLSearchParams(location[where].slice(1));
  const guesses = parameters.getAll("guess").flatMap((guess) => {
    const named = GUESS.exec(guess);
    return named ? [/** @type {const} */ ([Number(named[1]) - 1, Number(named[2]) - 1])] : [];
  });
  return {
    lesson: parameters.get("lesson") ?? "",
    page: Number(parameters.get("page")) - 1,
    guesses: new Map(guesses),
  };
}

/**
 * @param {Where} where
 * @param {Place} place
 * @param {"pushState" | "replaceState"} how
 */
export function writePlace(where, { lesson, page, guesses }, how) {
  const url = new URL(location.href);
  const parameters = new URLSearchParams(url[where].slice(1));
  parameters.set("lesson", lesson);
  parameters.set("page", String(page + 1));
  parameters.delete("guess");
  for (const [at, option] of [...guesses].sort(([one], [other]) => one - other)) {
    parameters.append("guess", `${at + 1}.${option + 1}`);
  }
  url[where] = parameters.toString();
  if (url.href !== location.href) history[how](history.state, "", url);
}
