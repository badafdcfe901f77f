import { toast } from "../../ui/toast.js";
import { postOnce } from "../api.js";
import { changeButton } from "../ui/changes.js";
import { ask } from "../ui/dialog.js";
import { countField } from "../ui/inputs.js";

const MOST_MINUTES = 30 * 24 * 60;

/**
 * @param {string} path of a sale, or of the carts' orders
 * @param {string} which completes "every unpaid order"
 */
export const extendButton = (path, which) =>
  changeButton("Extend payments", () =>
    ask(
      {
        title: "Give more time to pay",
        text: `Moves the deadline of every unpaid order ${which}, for when the payment provider is down.`,
        confirm: "Extend",
        fields: [countField("minutes", "Minutes", 15, { required: true, max: MOST_MINUTES })],
      },
      async ({ minutes }, occasion) => {
        const body = { seconds: 60 * Number(minutes) };
        const { extended } = await postOnce(`${path}/extend-payments`, body, { occasion });
        toast(`Orders with a new deadline: ${extended}.`);
      },
    ),
  );
