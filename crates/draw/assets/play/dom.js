// Elements, and the pieces that take clicks, touches and keys.

export const byId = (id) => document.getElementById(id);

/** Appends an SVG element. Its text is never read as markup. */
export function add(parent, tag, attributes = {}, text = "") {
  const element = document.createElementNS(byId("board").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

/** Path data for straight lines between pairs of points. */
export const lines = (pairs) => pairs.map(([from, to]) => `M${from}L${to}`).join("");

const ROW_HEIGHT = 50;

/** The order in which one reads scattered points: in rows, from left to right. */
export function readingOrder(points) {
  const row = (index) => Math.floor(points[index][1] / ROW_HEIGHT);
  return [...points.keys()].sort((a, b) => row(a) - row(b) || points[a][0] - points[b][0]);
}

/** The point of the board that an event happened at, and how many of its units a pixel is. */
export function boardPoint({ clientX, clientY }) {
  const matrix = byId("board").getScreenCTM().inverse();
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(matrix);
  return [[x, y], matrix.a];
}

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The things to play. They share one tab stop. Left and Right go through them all in `order`; Up and Down go by place. */
export class Pieces {
  /** `use(index, shifted)` is called for a click, a touch, Enter or Space. */
  constructor(parent, points, use) {
    Object.assign(this, { points, order: [...points.keys()], current: 0 });
    this.elements = points.map((_, index) => {
      const element = add(parent, "g", { class: "piece", role: "button", tabindex: index ? -1 : 0 });
      element.addEventListener("click", (event) => use(index, event.shiftKey));
      element.addEventListener("focus", () => this.focused(index));
      element.addEventListener("keydown", (event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        use(index, event.shiftKey);
        event.preventDefault();
      });
      return element;
    });
    // From anywhere else on the page, the first arrow key comes to the board.
    document.addEventListener("keydown", (event) => {
      const { key, target, altKey, ctrlKey, metaKey } = event;
      if (!(key in ARROWS) || altKey || ctrlKey || metaKey || target.closest("input, #message, #goal, #more")) return;
      this.elements[target === this.elements[this.current] ? this.beside(this.current, ARROWS[key]) : this.current].focus();
      event.preventDefault();
    });
  }

  /** The next piece in a direction. Upwards and downwards, straight ahead counts as nearer. */
  beside(from, [right, down]) {
    if (right) return this.order.at((this.order.indexOf(from) + right) % this.order.length);
    let [best, least] = [from, Infinity];
    this.points.forEach(([x, y], index) => {
      const [ahead, aside] = [(y - this.points[from][1]) * down, Math.abs(x - this.points[from][0])];
      if (ahead > 0 && ahead + 1.2 * aside < least) [best, least] = [index, ahead + 1.2 * aside];
    });
    return best;
  }

  /** Moves the tab stop, and the two rings that show the keyboard's place. */
  focused(index) {
    this.elements[this.current].setAttribute("tabindex", -1);
    this.elements[index].setAttribute("tabindex", 0);
    this.current = index;
    if (this.elements[index].querySelector(".ring")) return;
    const halo = this.elements[index].querySelector(".halo");
    const rings = [halo.cloneNode(), halo.cloneNode()];
    rings.forEach((ring) => ring.setAttribute("class", "ring"));
    halo.before(...rings);
  }

  /** Gives a class to these pieces and takes it from the others. */
  mark(name, indices) {
    const marked = new Set(indices);
    this.elements.forEach((element, index) => element.classList.toggle(name, marked.has(index)));
  }

  label(describe) {
    this.elements.forEach((element, index) => element.setAttribute("aria-label", describe(index)));
  }
}
