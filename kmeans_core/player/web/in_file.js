// The player in a downloaded file, where there is no Python to answer an edit.

import { Player } from "./player.js";

const player = new Player(document.querySelector(".km-player"));
player.receive(JSON.parse(document.getElementById("message").textContent), null);
matchMedia("(prefers-color-scheme: dark)").onchange = () => player.redraw({ all: true });
