import { codeOf, Complaint, url } from "../../core/http.js";
import { html, nothing } from "../../core/screen.js";
import { admin, FILE_TIMEOUT_MS } from "../api.js";
import { orderLink } from "../orders/ledger-page.js";
import { isToShip } from "../shipping/shipment.js";
import { changeButton } from "../ui/changes.js";
import { ask } from "../ui/dialog.js";
import { counted, warning } from "../ui/layout.js";

/** @type {(buyer: Resource<Buyer>, erased: (erasure: Erasure) => void) => unknown} */
export const eraseButton = (buyer, erased) =>
  changeButton("Erase personal data", () => askToErase(buyer, erased), { style: "danger" });

/** @type {(buyer: Resource<Buyer>, erased: (erasure: Erasure) => void) => void} */
function askToErase(buyer, erased) {
  const now = () => /** @type {Buyer} */ (buyer.value);
  const toShip = () => now().orders.filter(isToShip).length;
  let warnedOf = toShip();

  const unshipped = () =>
    warning(
      `Paid and not shipped yet: ${counted(toShip(), "order")}. Without the address, you can no longer ship that.`,
    );
  const fields = () => html`${toShip() ? unshipped() : nothing}
    ${now().moreOrders ? warning("Only their newest orders are shown here. An older one may not be shipped yet.") : nothing}
    ${obstacles(now().orders)}
    <label class="check"><input type="checkbox" name="sure" required />I know that this cannot be undone</label>`;

  ask(
    {
      title: `Erase the personal data of ${now().id}?`,
      text: "Their addresses, e-mail address and cart are deleted. Their orders and tickets stay in the books under an anonymous id. Backups, exported files and your other systems are not reached.",
      confirm: "Erase for good",
      fields,
    },
    async () => {
      await buyer.reload();
      if (toShip() > warnedOf) {
        warnedOf = toShip();
        throw new Complaint("Nothing was erased, because they have just paid an order. Confirm again to go on.");
      }
      try {
        erased(await admin("DELETE", url`/buyers/${now().id}`, { timeoutMs: FILE_TIMEOUT_MS }));
      } catch (error) {
        if (codeOf(error) !== "BUYER_HAS_OPEN_BUSINESS") throw error;
        const named = now().orders.some(obstacleOf) ? "" : /** @type {Error} */ (error).message;
        throw new Complaint(
          `Nothing was erased. That has to wait until no order is unpaid and no refund is due. ${named}`,
        );
      }
    },
  );
}

/** @param {Order} order */
function obstacleOf({ status, refunds = [] }) {
  if (status === "QUEUED" || status === "PENDING_PAYMENT")
    return "is unpaid. Cancel it first, or wait until it expires.";
  if (refunds.some((refund) => refund.status === "FAILED" && refund.reason !== "REQUESTED")) {
    return "has a refund that failed, and is still owed. Ask for it again.";
  }
  return refunds.some((refund) => refund.status === "DUE") ? "has a refund due. Wait until that is paid." : undefined;
}

/** @param {Order[]} orders */
const obstacles = (orders) =>
  orders.filter(obstacleOf).map((order) => warning(html`The order ${orderLink(order.id)} ${obstacleOf(order)}`));
