package dev.doorbuster.inventory.importing;

import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.IdempotencyKey;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;

/** What the query and the headers of an import request ask for. */
record ImportOptions(
        boolean dryRun,
        @Nullable String charset,
        @Nullable String sheet,
        @Nullable IdempotencyKey key) {
    private static final Pattern CHARSET = Pattern.compile("(?i);\\s*charset\\s*=\\s*\"?([^\";\\s]+)");

    /** An unknown parameter is refused: a misspelt {@code dryRun} would otherwise import the file. */
    static ImportOptions of(HttpServletRequest request) {
        request.getParameterMap().forEach((name, values) -> {
            if (!Set.of("dryRun", "sheet").contains(name) || values.length > 1) {
                throw Problem.invalid("The query may have dryRun and sheet, once each, but has " + Cell.quote(name))
                        .raise();
            }
        });
        String dryRun = Objects.requireNonNullElse(request.getParameter("dryRun"), "false");
        if (!dryRun.matches("(?i)true|false")) {
            throw Problem.invalid("dryRun must be true or false").raise();
        }
        Matcher charset = CHARSET.matcher(String.valueOf(request.getHeader(HttpHeaders.CONTENT_TYPE)));
        String key = request.getHeader(IdempotencyKey.HEADER);
        return new ImportOptions(
                Boolean.parseBoolean(dryRun),
                charset.find() ? charset.group(1) : null,
                request.getParameter("sheet"),
                key == null ? null : IdempotencyKey.fromHeader(key));
    }
}
