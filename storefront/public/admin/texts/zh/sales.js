/** @type {Translation<typeof import("../en/sales.js")>} */
const texts = {};

export default texts;
