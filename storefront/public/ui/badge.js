import { textFor } from "../core/language.js";
import { html } from "../core/screen.js";

/** @type {Record<string, string>} */
const TONES = {
  OPEN: "hot",
  SCHEDULED: "info",
  QUEUED: "info",
  PAUSED: "warn",
  PENDING_PAYMENT: "warn",
  DUE: "warn",
  PAID: "good",
  SHIPPED: "good",
  DONE: "good",
  SUCCEEDED: "good",
  REJECTED: "bad",
  FAILED: "bad",
};

/**
 * @param {string} status of a sale, an order, a payment or a refund
 * @param {string} [label]
 */
export const badge = (status, label = textFor("status", status)) =>
  html`<span class="badge ${TONES[status] ?? ""}">${label ?? status}</span>`;
