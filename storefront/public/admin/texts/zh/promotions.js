/** @type {Translation<typeof import("../en/promotions.js")>} */
const texts = {};

export default texts;
