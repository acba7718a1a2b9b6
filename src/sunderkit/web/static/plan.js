// The planning page: every edit asks again, and the address holds the whole question.
import "./common.js";
import { hasUnwrittenPick, isWaiting, readText, setText } from "./boxes.js";
import { morph, parse } from "./morph.js";
import { ask, debounced, latestOnly } from "./net.js";
import { textIn } from "./pasting.js";
import { staleWarning, WAITING, warnIn } from "./stale.js";

const form = document.querySelector("#plan");
const parts = [...form.querySelectorAll("#result, #routes, #tuning")];
let shownFor; // The question whose answer is on the page, if one is.

function entered() {
  const query = new URLSearchParams();
  for (const field of form.elements) {
    const isSent = field.name && (field.type !== "checkbox" || field.checked);
    if (isSent) query.append(field.name, textIn(field).trim());
  }
  return query;
}

// A new, empty row asks nothing new.
const gist = (query) => JSON.stringify([...query].filter(([, value]) => value));

function whyStale() {
  if (!shownFor) return "";
  const boxes = [...form.querySelectorAll(".box")];
  if (shownFor !== gist(entered()) || boxes.some(isWaiting)) return WAITING;
  return boxes.some(hasUnwrittenPick) ? "Out of date: change the pick that was refused." : "";
}

function allow(action, isAllowed) {
  action.ariaDisabled = isAllowed ? null : "true";
  if (!action.matches("a")) return;
  // Without its address, a link cannot be opened in a new tab either.
  action.dataset.href ??= action.getAttribute("href");
  action.setAttribute("role", "link");
  if (isAllowed) action.href = action.dataset.href;
  else action.removeAttribute("href");
}

// The warning can wait a moment, but what acts on the answer is barred at once.
const warning = staleWarning(whyStale, (why) => {
  const isCurrent = !whyStale();
  for (const part of parts) {
    warnIn(part, part.querySelector(":not(.stale)") ? why : "");
    for (const action of part.querySelectorAll("a, button")) allow(action, isCurrent);
  }
});

async function question() {
  const query = entered();
  history.replaceState(null, "", `?${query}`);
  return { query, ...(await (await ask(`/parts/plan?${query}`)).json()) };
}

function show({ query, html, errors }) {
  for (const part of [...parse(html).children]) morph(document.getElementById(part.id), part);
  shownFor = gist(query);
  warning.refresh();
  for (const place of form.querySelectorAll(".field > .error")) place.textContent = "";
  for (const field of form.querySelectorAll("[name][aria-invalid]"))
    field.removeAttribute("aria-invalid");
  for (const { field, index, message } of errors) {
    const input = form.querySelectorAll(`[name="${field}"]`)[index];
    // The finder shows its own refusals, and knows a half-typed name from a wrong one.
    const place = input.closest(".field")?.querySelector(":scope > .error");
    if (!place) continue;
    place.textContent = message;
    input.setAttribute("aria-invalid", "true");
  }
}

function fail(error) {
  const message = Object.assign(document.createElement("p"), { className: "error" });
  message.textContent = `No answer yet. ${error.message}`;
  for (const part of parts) part.replaceChildren();
  document.querySelector("#result").append(message);
  shownFor = undefined;
  retry();
}

const update = latestOnly(question, show, fail);
const retry = debounced(update, 3000);

form.addEventListener("input", debounced(update, 200));
// On the document, so that a box has heard of its pick first.
document.addEventListener("input", warning.edited);
form.addEventListener("answered", warning.refresh);
form.addEventListener("rewritten", update);
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("click", ({ target }) => {
  if (target.ariaDisabled) return;
  if (target.dataset.use) setText(form.querySelector(".finder"), target.dataset.use);
  if (!target.matches("[data-another]")) return;
  const row = target.previousElementSibling.cloneNode(true);
  row.querySelector(".found")?.replaceChildren();
  row.querySelector("details")?.removeAttribute("open");
  row.querySelector(".error").textContent = row.querySelector("input").value = "";
  row.querySelector("input").removeAttribute("aria-invalid");
  target.before(row);
  row.querySelectorAll(".box").forEach(readText);
  row.querySelector("input").focus();
});

// After Back too, when a browser may have put old values in the fields.
addEventListener("pageshow", () => {
  warning.edited();
  update();
});
