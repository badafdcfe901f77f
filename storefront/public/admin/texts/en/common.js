// The frame, the dialogs, and the words that several pages share.
export default {
  "console.shop": "Shop",
  edit: "Edit",
  delete: "Delete",
  actions: "Actions",
  details: "Details",
  name: "Name",
  state: "State",
  search: "Search",
  starts: "Starts",
  ends: "Ends",
  units: "Units",
  downloadCsv: "Download CSV",
  yes: "Yes",
  no: "No",
};
