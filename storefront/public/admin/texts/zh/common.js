/** @type {Translation<typeof import("../en/common.js")>} */
const texts = {
  "console.shop": "前往商店",
  edit: "编辑",
  delete: "删除",
  actions: "操作",
  details: "基本信息",
  name: "名称",
  state: "状态",
  search: "搜索",
  starts: "开始时间",
  ends: "结束时间",
  units: "数量",
  downloadCsv: "导出 CSV",
  yes: "是",
  no: "否",
};

export default texts;
