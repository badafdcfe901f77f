/** @type {Translation<typeof import("../en/sale-form.js")>} */
const texts = {
  "saleForm.edit": "编辑秒杀",
  "saleForm.create": "创建秒杀",
  "saleForm.save": "保存更改",
  "saleForm.items": "商品",
  "saleForm.itemsHint": "秒杀结束前，这些库存不再用于普通销售。",
  "saleForm.noItems": "请至少添加一件商品。",
  "saleForm.tooMany": "一场秒杀最多 {count} 件商品。",
  "saleForm.price": "秒杀价",
  "saleForm.allPrice": "统一秒杀价",
  "saleForm.allUnits": "每种规格的数量",
  "saleForm.allHint": "会自动填入下方各行。库存不足的规格按其可售数量填入。",
  "saleForm.removeAll": "全部移除",
  "saleForm.removeSoldOut": "移除 {count} 种无库存的规格",
  "saleForm.when": "时间",
  "saleForm.startsHint": "留空则立即开始。",
  "saleForm.campaignHint": "买家会在此标题下看到这场秒杀。",
  "saleForm.secondsToPay": "付款时限（秒）",
  "saleForm.shipping": "运费",
  "saleForm.chargedAs": "计费方式",
  "saleForm.flatFee": "固定运费",
  "saleForm.byCountryHint": "买家付款前填写地址，运费按地址计算。",
  "saleForm.needsAddress": "付款前须填写地址",
  "saleForm.severalProfiles": "这些商品的运费模板不同，而一场秒杀只能用一个：{names}。",
};

export default texts;
