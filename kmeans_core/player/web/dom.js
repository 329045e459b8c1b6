// Small helpers for the page. Text always goes in as text, never as HTML.

export function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** The elements that player.html names with `data-part`, by that name. */
export function partsOf(root) {
  const named = [...root.querySelectorAll("[data-part]")];
  return { root, ...Object.fromEntries(named.map((part) => [part.dataset.part, part])) };
}

/** The colours and type of the page around us, which a canvas cannot inherit. */
export function lookOf(root) {
  const style = getComputedStyle(root);
  return {
    ink: style.color,
    paper: style.backgroundColor,
    font: style.fontFamily,
    em: parseFloat(style.fontSize),
  };
}

/** Clear a canvas, make it sharp on this screen, and return a pen that works in CSS pixels. */
export function freshPen(canvas, width, height) {
  const wide = Math.max(1, Math.round(width * devicePixelRatio));
  const high = Math.max(1, Math.round(height * devicePixelRatio));
  if (canvas.width !== wide || canvas.height !== high) {
    Object.assign(canvas, { width: wide, height: high });
  }
  const pen = canvas.getContext("2d");
  pen.reset();
  pen.scale(devicePixelRatio, devicePixelRatio);
  return pen;
}

export function bytesOf(base64) {
  return Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
}

export function figure(number) {
  const size = Math.abs(number);
  if (size >= 1e12 || (size > 0 && size < 1e-4)) return number.toExponential(3);
  const digits = size >= 1000 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 4 };
  return number.toLocaleString("en", digits).replace("-", "−");
}

export function clamp(number, low, high) {
  return Math.min(Math.max(number, low), high);
}
