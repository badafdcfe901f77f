package dev.doorbuster.inventory.productfile;

import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.parser.Parser;
import org.jsoup.select.NodeVisitor;

/** Turns HTML into the text that a browser would show. Each paragraph, list item and table row becomes a line. */
final class HtmlText implements NodeVisitor {
    private static final Pattern TAG = Pattern.compile("<[a-zA-Z/!]");
    private static final Pattern SPACES = Pattern.compile("\\h{2,}|[\\h&&[^ ]]");
    private static final Set<String> TABLE_CELLS = Set.of("td", "th");

    private final StringBuilder text = new StringBuilder();
    private final boolean keepsLineBreaks;
    private boolean bulletIsDue;

    private HtmlText(boolean keepsLineBreaks) {
        this.keepsLineBreaks = keepsLineBreaks;
    }

    /** @param keepsLineBreaks true where a line break in the HTML is shown as one, as in WordPress */
    static String of(String html, boolean keepsLineBreaks) {
        if (!TAG.matcher(html).find()) {
            return unescape(html);
        }
        HtmlText visitor = new HtmlText(keepsLineBreaks);
        Jsoup.parseBodyFragment(html).body().traverse(visitor);
        return SPACES.matcher(visitor.text)
                .replaceAll(" ")
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .collect(Collectors.joining("\n"));
    }

    /** Turns HTML entities into characters. The rule for attributes leaves {@code salt&pepper&reg=1} alone. */
    static String unescape(String text) {
        return text.indexOf('&') < 0 ? text : Parser.unescapeEntities(text, true);
    }

    @Override
    public void head(Node node, int depth) {
        if (node instanceof TextNode words) {
            if (bulletIsDue && !words.isBlank()) {
                text.append("• ");
                bulletIsDue = false;
            }
            text.append(keepsLineBreaks ? words.getWholeText() : words.text());
        }
        separate(node);
        bulletIsDue |= node.nameIs("li");
    }

    @Override
    public void tail(Node node, int depth) {
        separate(node);
        bulletIsDue &= !node.nameIs("li");
    }

    private void separate(Node node) {
        if (TABLE_CELLS.contains(node.normalName())) {
            text.append(' ');
        } else if (node.nameIs("br") || (node instanceof Element element && element.isBlock())) {
            text.append('\n');
        }
    }
}
