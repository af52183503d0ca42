// Putting a frame on a canvas: matplotlib's pixels, then Python's labels in the page's type.

/**
 * As `Label` in perceptron/figures/drawing/labels.py.
 * @typedef {[text: string, x: number, y: number, align: number, colour: string, size: number,
 *   width: number, bold: boolean, upright: boolean, halo: boolean]} Label
 */
/**
 * @typedef {object} Frame
 * @property {[number, number]} size In pixels. A coarse frame has fewer, and the page stretches it.
 * @property {number} ratio
 * @property {Label[]} labels
 * @property {Record<string, string>} colours
 */

/** @type {CanvasTextAlign[]} */
const ALIGNMENTS = ["left", "center", "right"];

/**
 * @param {number} size
 * @param {boolean} bold
 */
const fontFor = (size, bold) => `${bold ? 600 : 400} ${size}px Inter, system-ui, sans-serif`;

/** Fetched while Python loads, since a canvas doesn't repaint when a font arrives. */
export const fontsLoaded = Promise.race([
  Promise.allSettled([false, true].map((bold) => document.fonts.load(fontFor(14, bold)))),
  new Promise((resolve) => setTimeout(resolve, 10_000)),
]);

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Frame} frame
 * @param {ArrayBuffer} pixels
 */
export function paint(canvas, { size: [columns, rows], ratio, labels, colours }, pixels) {
  if (canvas.width !== columns) canvas.width = columns;
  if (canvas.height !== rows) canvas.height = rows;
  const context = /** @type {CanvasRenderingContext2D} */ (
    canvas.getContext("2d", { alpha: false })
  );
  context.putImageData(new ImageData(new Uint8ClampedArray(pixels), columns, rows), 0, 0);
  context.fontKerning = "none"; // Python adds up the characters' widths.
  context.lineJoin = "round";
  context.lineWidth = 3.5;
  context.strokeStyle = colours.paper;
  let font = "";
  for (const [text, x, y, align, colour, size, width, bold, upright, halo] of labels) {
    const wanted = fontFor(size, bold);
    if (wanted !== font) context.font = font = wanted;
    context.textAlign = ALIGNMENTS[2 * align];
    context.fillStyle = colours[colour];
    if (upright) context.setTransform(0, -ratio, ratio, 0, x * ratio, y * ratio);
    else context.setTransform(ratio, 0, 0, ratio, x * ratio, y * ratio);
    if (halo) context.strokeText(text, 0, 0.35 * size, width);
    context.fillText(text, 0, 0.35 * size, width);
  }
}
