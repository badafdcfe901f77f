/** @type {Translation<typeof import("../en/orders.js")>} */
const texts = {};

export default texts;
