package dev.doorbuster.inventory.search;

import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.web.PageQuery;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The parameters of a list of products, checked. An empty one counts as left out, as when a form sends it. */
public final class ProductQuery {
    private static final int MOST_CHARACTERS = 255;

    final boolean forAdmin;
    final String typed;
    final Words words;
    final @Nullable String category;
    final @Nullable String group;
    final @Nullable Boolean active;
    final Signature signature;
    final boolean grouped;
    final ProductSort sort;
    final int limit;
    final @Nullable Position after;

    public ProductQuery(Map<String, String> parameters, boolean forAdmin) {
        this.forAdmin = forAdmin;
        typed = Objects.toString(parameters.get("q"), "").strip();
        if (typed.codePointCount(0, typed.length()) > MOST_CHARACTERS) {
            throw Problem.invalid("q may have at most " + MOST_CHARACTERS + " characters")
                    .raise();
        }
        words = new Words(typed);
        category = text(parameters, "category");
        group = text(parameters, "group");
        active = forAdmin ? flag(parameters, "active") : Boolean.TRUE;
        signature = words.signature();
        signature.addFilters(active, group, category == null ? List.of() : List.of(category));
        grouped = Objects.requireNonNullElse(flag(parameters, "grouped"), false);
        sort = ProductSort.named(text(parameters, "sort"));
        limit = PageQuery.of(parameters.get("limit"), null).limit();
        String cursor = text(parameters, "cursor");
        after = cursor == null ? null : Position.ofCursor(cursor, sort);
    }

    /** Returns the page of the plain list, which needs no index, or null if this query filters, groups or sorts. */
    public @Nullable PageQuery plain() {
        boolean filters = !words.isEmpty() || category != null || group != null || (forAdmin && active != null);
        if (filters || grouped || sort != ProductSort.NEWEST || (after != null && after.exactSku())) {
            return null;
        }
        return new PageQuery(limit, after == null ? Long.MAX_VALUE : after.seq());
    }

    boolean matches(IndexedProduct product) {
        return (active == null || active == product.active())
                && (group == null || group.equals(product.group()))
                && (category == null || product.categories().contains(category))
                && words.match(product);
    }

    private static @Nullable String text(Map<String, String> parameters, String name) {
        String value = parameters.get(name);
        return value == null || value.isEmpty() ? null : value;
    }

    private static @Nullable Boolean flag(Map<String, String> parameters, String name) {
        String value = text(parameters, name);
        if (value != null && !value.equals("true") && !value.equals("false")) {
            throw Problem.invalid(name + " must be true or false").raise();
        }
        return value == null ? null : Boolean.valueOf(value);
    }
}
