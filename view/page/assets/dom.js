// Small helpers for building the page. Text always goes in as text, never as markup.

const byId = (id) => document.getElementById(id);
const range = (length) => Array.from({ length }, (_, index) => index);
const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

// A technique's name as players write it.
function inWords(name) {
  const lettered = name.replace(/^([s-z]+)_/, (_, letters) => `${letters.toUpperCase()}-`);
  const words = name === "bug" ? "BUG" : lettered.replaceAll("_", " ");
  return words[0].toUpperCase() + words.slice(1);
}

function withAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

function withVariables(node, variables) {
  for (const [name, value] of Object.entries(variables)) node.style.setProperty(`--${name}`, value);
  return node;
}

function element(tag, attributes = {}, ...children) {
  const node = withAttributes(document.createElement(tag), attributes);
  node.append(...children);
  return node;
}

function svgElement(tag, attributes) {
  return withAttributes(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
}

function parsedSvg(text) {
  const picture = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  return withAttributes(document.adoptNode(picture), { "aria-hidden": true });
}

function button(label, action, attributes = {}) {
  const node = element("button", { type: "button", ...attributes }, label);
  node.addEventListener("click", action);
  return node;
}

const buttonRow = (...buttons) => element("div", { class: "buttons" }, ...buttons);

// Rows down and columns right.
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
