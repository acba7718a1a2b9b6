// A card's Odds and Other ways (odds.html), which are asked for again whenever they may differ.
import { hasUnwrittenPick, readBoxesIn, whyOutOfDate } from "../fields/boxes.js";
import { morph, parseHtml } from "../shared/morph.js";
import { ask, debounced, debouncedForTyping, latestOnly } from "../shared/net.js";
import { showStaleWarning, staleWarning, WAITING_FOR_ANSWER } from "../shared/stale.js";
import { board, inScene, onBoardShown } from "./board.js";
import { showTab, workOn } from "./cards.js";
import {
  isKeptInScene,
  isPreview,
  oddsFieldsOf,
  questionOf,
  setOddsFields,
  whyPreviewIsStale,
} from "./questions.js";

const PAUSE_MS = 200;
const RETRY_MS = 3000;
const panels = new WeakMap();

const showsOdds = (card) => card.isConnected && ["odds", "ways"].includes(card.dataset.tab);
const pathFor = (card, fields = oddsFieldsOf(card)) =>
  inScene(`/parts/objects/${card.dataset.object}/odds`, [...questionOf(card), ...fields]);

/** All that a card's odds depend on, as text. Empty boxes change nothing. */
function versionOf(card) {
  const filled = oddsFieldsOf(card).filter(([, value]) => value);
  return `${pathFor(card, filled)} ${board().dataset.version}`;
}

/** Tells a screen reader which of a panel's fields have an error beside them. */
function markFaults(panel) {
  for (const field of panel.querySelectorAll(".field")) {
    const hasError = field.querySelector(":scope > .error").textContent;
    field.querySelector("[name]").ariaInvalid = hasError ? "true" : null;
  }
}

/** Keeps one card's panel answering the question that is entered in it. */
class OddsPanel {
  #card;
  #place;
  #shownVersion;
  #warning = staleWarning(
    () => this.#whyStale(),
    (why) => this.#showStale(why),
  );
  #ask = latestOnly(
    (isWanted) => this.#fetch(isWanted),
    (answer) => this.#show(answer),
    (error) => this.#showFailure(error),
  );
  #askSoon = debouncedForTyping(this.#ask, PAUSE_MS);
  #retry = debounced(this.#ask, RETRY_MS);

  constructor(card) {
    this.#card = card;
    this.#place = card.querySelector(".odds");
  }

  /** Asks again if the answer that is shown is out of date. While typing, that waits for a pause. */
  update({ isTyping = false } = {}) {
    if (!showsOdds(this.#card)) return;
    this.#warning.edited();
    if (this.#shownVersion === versionOf(this.#card) && this.#place.firstChild) return;
    (isTyping ? this.#askSoon : this.#ask)();
  }

  async #fetch(isWanted) {
    if (!showsOdds(this.#card)) return undefined;
    const [version, path] = [versionOf(this.#card), pathFor(this.#card)];
    return { version, html: await (await ask(path, { isWanted })).text() };
  }

  #show(answer) {
    if (!answer || !this.#card.isConnected) return;
    const [form, wanted] = [
      this.#place.querySelector("form"),
      parseHtml(answer.html).firstElementChild,
    ];
    if (form) morph(form, wanted);
    else {
      this.#place.replaceChildren(wanted);
      readBoxesIn(wanted);
    }
    markFaults(this.#place);
    this.#shownVersion = answer.version;
    this.#warning.refresh();
  }

  #showFailure(error) {
    const textContent = `No answer yet. ${error.status ? error.message : "Trying again…"}`;
    const why = Object.assign(document.createElement("p"), { className: "error", textContent });
    for (const answer of this.#place.querySelectorAll(".answer")) answer.replaceChildren();
    (this.#place.querySelector(".result") ?? this.#place).replaceChildren(why);
    this.#shownVersion = undefined;
    if (!(error.status < 500)) this.#retry();
  }

  #whyStale() {
    if (this.#shownVersion === undefined || !this.#card.isConnected) return "";
    if (this.#shownVersion !== versionOf(this.#card)) return WAITING_FOR_ANSWER;
    const picked = [...this.#place.querySelectorAll(".box")].find(hasUnwrittenPick);
    if (picked) return whyOutOfDate(picked);
    return isPreview(this.#card) ? whyPreviewIsStale() : "";
  }

  /** The warning comes only after a pause. Buttons would act on the old answer, so they stop at once. */
  #showStale(why) {
    const isStale = Boolean(this.#whyStale());
    for (const answer of this.#place.querySelectorAll(".answer")) {
      showStaleWarning(answer, answer.querySelector(".verdict, table") ? why : "");
      for (const button of answer.querySelectorAll("button")) button.ariaDisabled = isStale || null;
    }
  }
}

export function updateOdds(card, options) {
  if (!panels.has(card)) panels.set(card, new OddsPanel(card));
  panels.get(card).update(options);
}

document.addEventListener("tab-opened", ({ target }) => updateOdds(target));

for (const edit of ["input", "box-rewritten", "box-answered"]) {
  document.addEventListener(edit, ({ target }) => {
    if (target.closest(".odds")) updateOdds(target.closest(".card"), { isTyping: true });
  });
}

document.addEventListener(
  "submit",
  (event) => event.target.closest(".odds") && event.preventDefault(),
);

// Once the scene has the attackers and the time limit, they would count twice if they stayed here.
document.addEventListener("press-done", ({ target }) => {
  if (!target.matches("[data-keeps-question]")) return;
  const card = target.closest(".card");
  setOddsFields(
    card,
    oddsFieldsOf(card).filter((pair) => pair[1] && !isKeptInScene(pair)),
  );
  showTab(card, "");
  workOn(card);
});

onBoardShown(() => {
  for (const card of document.querySelectorAll(".card[data-tab]")) updateOdds(card);
});
