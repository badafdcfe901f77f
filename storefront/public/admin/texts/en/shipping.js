// Shipping profiles and shipments.
export default {};
