// Flash sales and the block list.
export default {};
