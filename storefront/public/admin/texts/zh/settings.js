/** @type {Translation<typeof import("../en/settings.js")>} */
const texts = {
  "settings.title": "店铺设置",
  "settings.save": "保存设置",
  "settings.saved": "设置已保存。",
  "settings.name": "店铺名称",
  "settings.nameHint": "显示在商店每个页面的顶部。",
  "settings.logo": "店铺标志",
  "settings.links": "链接",
  "settings.linksHint": "例如服务条款、隐私政策或联系方式，显示在每个页面的底部，最多 8 个。清空一行即可删除。",
  "settings.linkTitle": "链接 {number} 的文字",
  "settings.linkUrl": "链接 {number} 的网址",
  "settings.linkExample": "例如 服务条款",
  "settings.otherHosts": "其他网站上的图片",
  "settings.hosts": "允许的网站",
  "settings.hostsHint":
    "每行一个，例如 cdn.shopify.com，最多 20 个。买家的浏览器会从这些网站加载图片。上传的图片无需设置。",
  "settings.operatorsHosts": "服务器配置另外允许了 {hosts}。",
  "settings.noHost": "“{text}”不是有效的网站地址。",
};

export default texts;
