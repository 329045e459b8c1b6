// @ts-check
// A browser runs no module from a disk, so this is a plain script.

if (location.protocol === "file:") document.getElementById("from-disk")?.removeAttribute("hidden");
