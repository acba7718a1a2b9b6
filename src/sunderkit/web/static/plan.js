// The planning page: every edit asks again, and the address holds the whole question.
import "./common.js";
import { readText, setText } from "./boxes.js";
import { morph, parse } from "./morph.js";
import { ask, debounced, latestOnly } from "./net.js";

const form = document.querySelector("#plan");

async function question() {
  const query = new URLSearchParams();
  for (const field of form.elements) {
    const isSent = field.name && (field.type !== "checkbox" || field.checked);
    if (isSent) query.append(field.name, field.value.trim());
  }
  history.replaceState(null, "", `?${query}`);
  return (await ask(`/parts/plan?${query}`)).json();
}

function show({ html, errors }) {
  for (const part of [...parse(html).children]) morph(document.getElementById(part.id), part);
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
  document.querySelector("#result").replaceChildren(message);
  retry();
}

const update = latestOnly(question, show, fail);
const retry = debounced(update, 3000);

form.addEventListener("input", debounced(update, 200));
form.addEventListener("rewritten", update);
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("click", ({ target }) => {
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

update();
