// Edits on their way to Python. A new message would interrupt its work on the last one, so they
// wait their turn; and each stays here, and is sent again, until Python has answered it.

const PATIENCE = 1500; // milliseconds before a message is taken for lost, doubled for each try

export class Outbox {
  actions = [];
  serial = 0;
  tries = 0;

  get busy() {
    return this.actions.length > 0;
  }

  add(actions) {
    // From the clock, so that serials still rise when the visitor comes back to the page.
    this.serial = Math.max(Date.now(), this.serial + 1);
    for (const action of actions) this.actions.push(Object.assign(action, { serial: this.serial }));
    this.flush();
  }

  /** Take out, and return, the actions up to the serial that Python has answered. */
  settle(serial, deliver) {
    const answered = this.actions.filter((action) => action.serial <= serial);
    this.actions = this.actions.slice(answered.length);
    this.deliver = deliver;
    if (answered.length) this.tries = 0;
    this.flush();
    return answered;
  }

  flush() {
    if (!this.tries) this.send();
  }

  send() {
    clearTimeout(this.retry);
    if (!this.busy) return;
    this.retry = setTimeout(() => this.send(), PATIENCE * 2 ** Math.min(this.tries++, 3));
    // Streamlit would not send the same value twice.
    this.deliver(this.actions.map((action) => ({ ...action, tries: this.tries })));
  }
}
