// A battle's report is read back above its button.

// A tile and a typed number say one thing, so the later wins. This comes before the draft is kept.
addEventListener("input", ({ target }) => {
  for (const each of target.closest(".afterwards fieldset")?.elements ?? []) {
    if (each.name === target.name && each !== target) each.type === "number" ? (each.value = "") : (each.checked = false);
  }
}, true);

// Opening one question closes the other, which would leave the page scrolled past both.
on("click", ({ target }) => target.closest(".question > summary") && setTimeout(() => target.scrollIntoView()));

function said(input) {
  if (input.type === "checkbox") return input.nextSibling.textContent.replace(/^(\d) /, "$1\xa0");
  const what = ($(":scope > legend", input.closest(".faces, details")) ?? input.previousSibling).textContent;
  return `${input.value}\xa0${+input.value === 1 ? what.replace(/s\b/, "") : what}`;
}
const given = (within) => [...within.querySelectorAll("input")].filter((each) => each.checked ? each.value : each.type === "number" && +each.value).map(said).join(", ");

function readBack() {
  for (const line of document.querySelectorAll("[data-reads]")) {
    const part = $(`#${line.dataset.reads}`), killers = [...part.querySelectorAll(".roll > fieldset")];
    const deeds = killers.map((each) => [$("b", each.previousSibling).textContent, given(each)]).filter(([, did]) => did);
    $("span", line).textContent = killers.length ? deeds.map(([who, did]) => `${who} (${did})`).join(", ") : given(part);
  }
}
for (const name of ["input", "click"]) on(name, readBack);
export { readBack as start };
