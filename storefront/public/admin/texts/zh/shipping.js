/** @type {Translation<typeof import("../en/shipping.js")>} */
const texts = {};

export default texts;
