// Brings a region up to date in place, so that focus, scrolling, typing and a drag all carry on.

const FIELDS = "input:not([type=file]), textarea, select";
const valueOf = (field) => (field.type === "checkbox" ? String(field.checked) : field.value);

function morph(region, html) {
  morphChildren(region, Object.assign(document.createElement("template"), { innerHTML: html }).content);
  for (const field of region.querySelectorAll(FIELDS)) field.served ??= valueOf(field);
}

function morphChildren(live, fresh) {
  const [old, wanted] = [[...live.childNodes], [...fresh.childNodes]];
  old.slice(wanted.length).forEach((node) => node.remove());
  wanted.forEach((node, n) => {
    if (!old[n]) live.append(node);
    else if (old[n].nodeName !== node.nodeName || old[n].name !== node.name) old[n].replaceWith(node);
    else if (node.nodeType === Node.ELEMENT_NODE) morphElement(old[n], node);
    else if (old[n].data !== node.data) old[n].data = node.data;
  });
}

function morphElement(live, fresh) {
  const value = fresh.matches(FIELDS) ? valueOf(fresh) : null;
  const isEdited = value !== null && valueOf(live) !== (live.sent ?? valueOf(live));
  const isOtherChart = live.dataset.chart !== fresh.dataset.chart;
  for (const name of live.getAttributeNames()) if (!fresh.hasAttribute(name) && name !== "open") live.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (live.getAttribute(name) !== value) live.setAttribute(name, value);
  if (isOtherChart) live.replaceChildren(...fresh.childNodes);
  else if (!fresh.classList.contains("chart-plot")) morphChildren(live, fresh);
  // A field follows the server when the server's value changes, but not if it was edited meanwhile.
  if (value !== null && !isEdited && (value !== live.served || live.nodeName === "SELECT")) {
    if (live.type === "checkbox") live.checked = value === "true";
    else if (live.value !== value) live.value = value;
  }
  if (value !== null) live.served = value;
}
