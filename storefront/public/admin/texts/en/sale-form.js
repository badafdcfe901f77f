// The form of a new or edited sale.
export default {};
