// Edits on their way to Python. A new message would interrupt its work on the last one, so they
// wait their turn; and each stays here, and is sent again, until Python has answered it.

const PATIENCE = 3000; // milliseconds before a message is taken for lost

export class Outbox {
  actions = [];
  serial = 0;
  sentAt = null;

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
    if (answered.length) this.sentAt = null;
    this.flush();
    return answered;
  }

  flush() {
    if (!this.busy || (this.sentAt && Date.now() - this.sentAt < PATIENCE)) return;
    this.sentAt = Date.now();
    this.deliver([...this.actions]);
  }
}
