// Orders, payments, refunds, buyers and events.
export default {};
