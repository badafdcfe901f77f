// The shop's name, logo, links and picture hosts.
export default {
  "settings.title": "Settings",
  "settings.save": "Save settings",
  "settings.saved": "The settings are saved.",
  "settings.name": "Your shop",
  "settings.nameHint": "Shoppers see it at the top of every page.",
  "settings.logo": "Logo",
  "settings.links": "Links",
  "settings.linksHint":
    "Your terms, privacy notice or contact. Up to 8 stand at the foot of every page. Empty a row to remove it.",
  "settings.linkTitle": "Text of link {number}",
  "settings.linkUrl": "Address of link {number}",
  "settings.linkExample": "Such as Terms",
  "settings.otherHosts": "Pictures on other hosts",
  "settings.hosts": "Allowed hosts",
  "settings.hostsHint":
    "One on each line, such as cdn.shopify.com, and up to 20. Shoppers' browsers fetch pictures from them. Uploaded pictures need none.",
  "settings.operatorsHosts": "The server's own settings also allow {hosts}.",
  "settings.noHost": "“{text}” is no host.",
};
