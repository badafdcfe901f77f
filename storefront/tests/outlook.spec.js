// These tests need neither a browser nor a shop.
import { expect, test } from "@playwright/test";
import { createHash } from "node:crypto";
import { estimatedPlace, hasBeenPassed, outlook, refreshMs, roughRank } from "../public/shop/queue/outlook.js";

const AN_HOUR_MS = 3_600_000;
const NOTHING_YET = { sku: "A", served: 0, waiting: 1000, left: 10, unpaid: 0, servedUnits: 0, dropped: 0, reached: 0 };

const item = (counts) => ({ ...NOTHING_YET, ...counts });
const queueOf = (...items) => ({ ordersPerSecond: 10, lastRank: 1000, items });
const behind = (ahead, more) => ({
  quantity: 1,
  rank: ahead + 1,
  turnAfter: { served: ahead, servedUnits: ahead },
  ...more,
});
const seen = (place, counts, msToEnd = AN_HOUR_MS) => outlook(queueOf(item(counts)), item(counts), place, msToEnd);

test("of 10 units, the tenth in line is certain and the eleventh needs one person to drop out", () => {
  expect(seen(behind(9))).toMatchObject({ chance: "CERTAIN", ahead: 9, waitMs: 1000, mustDropOut: 0 });
  expect(seen(behind(10))).toMatchObject({ chance: "IF_OTHERS_DO_NOT_PAY", mustDropOut: 1, unlikely: false });
  expect(seen(behind(500))).toMatchObject({ chance: "IF_OTHERS_DO_NOT_PAY", mustDropOut: 491, unlikely: true });
});

test("the place moves up as others are served, and the chance counts units", () => {
  expect(seen(behind(9), { served: 4, servedUnits: 4, left: 6 })).toMatchObject({ chance: "CERTAIN", ahead: 5 });
  const behindPairs = behind(6, { turnAfter: { served: 6, servedUnits: 12 } });
  expect(seen(behindPairs)).toMatchObject({ chance: "IF_OTHERS_DO_NOT_PAY", mustDropOut: 2 });
});

test("there is no chance once too few units can come back", () => {
  expect(seen(behind(0), { left: 0, unpaid: 1 }).chance).toBe("IF_OTHERS_DO_NOT_PAY");
  expect(seen(behind(0), { left: 0, unpaid: 0 }).chance).toBe("NONE");
  expect(seen(behind(0, { quantity: 2 }), { left: 0, unpaid: 1 }).chance).toBe("NONE");
});

test("a turn that would come after the end is not certain", () => {
  expect(seen(behind(9), {}, 999)).toMatchObject({ chance: "IF_OTHERS_DO_NOT_PAY", tooLate: true, mustDropOut: 0 });
});

test("the wait counts the turns of other items, as long as they have units", () => {
  const own = item({ waiting: 100 });
  const waitMs = (left) =>
    outlook(queueOf(own, item({ sku: "B", waiting: 900, left })), own, behind(9, { rank: 101 }), AN_HOUR_MS).waitMs;
  expect(waitMs(500)).toBe(10_000);
  expect(waitMs(20)).toBe(3000);
  expect(waitMs(0)).toBe(1000);
});

test("someone who joins now is behind all who wait, and each of those may want the most", () => {
  const line = item({ served: 3, servedUnits: 4, waiting: 5 });
  expect(estimatedPlace(queueOf(line), line, { quantity: 1, perBuyerLimit: 2 })).toMatchObject({
    rank: 1001,
    turnAfter: { served: 8, servedUnits: 14 },
  });
});

test("a place is passed once, also when those ahead have left", () => {
  const place = behind(9);
  expect(hasBeenPassed(place, item(), item({ served: 9, reached: 9 }))).toBe(false);
  expect(hasBeenPassed(place, item(), item({ served: 2, reached: 10 }))).toBe(true);
  expect(hasBeenPassed(place, item({ reached: 12 }), item({ served: 2, reached: 12 }))).toBe(false);
});

test("100,000 watchers together read their places 20 times a second", () => {
  expect(refreshMs(queueOf(item({ waiting: 60_000 }), item({ waiting: 40_000 })))).toBe(5_000_000);
  expect(refreshMs(queueOf(item({ waiting: 2 })))).toBe(3000);
});

test("a ticket's hash gives its rank roughly", async () => {
  const shuffle = { tickets: 10_000, prefix: "seed:list::" };
  const hashes = Array.from({ length: shuffle.tickets }, (_, i) =>
    createHash("sha256").update(`${shuffle.prefix}ticket-${i}`).digest("hex"),
  );
  const ranked = hashes.toSorted();
  for (const i of [0, 1, 2, 3, 4]) {
    const rank = ranked.indexOf(hashes[i]) + 1;
    expect(Math.abs((await roughRank(shuffle, `ticket-${i}`)) - rank)).toBeLessThan(200);
  }
});
