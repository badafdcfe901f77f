package dev.doorbuster.inventory.importing;

import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.IdempotencyKey;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;

/**
 * What the query and the headers of an import request ask for.
 *
 * @param reportErrors true if the answer is to be a file of the bad rows, and nothing is to be imported
 * @param map which field a column feeds, such as {@code price:Retail}
 */
public record ImportOptions(
        boolean dryRun,
        boolean skipErrors,
        boolean reportErrors,
        List<String> map,
        @Nullable String charset,
        @Nullable String sheet,
        @Nullable IdempotencyKey key) {
    private static final int MOST_MAPPED = 100;
    private static final Pattern CHARSET = Pattern.compile("(?i);\\s*charset\\s*=\\s*\"?([^\";\\s]+)");

    /**
     * An unknown parameter is refused: a misspelt {@code dryRun} would otherwise import the file.
     *
     * @param others the parameters that only this route has
     */
    public static ImportOptions of(HttpServletRequest request, String... others) throws IOException {
        // By default curl declares its body to be a form. If we asked for the parameters first, Tomcat would parse it.
        request.getInputStream();
        List<String> known = Stream.concat(Stream.of(others), Stream.of("dryRun", "skipErrors", "sheet"))
                .toList();
        request.getParameterMap().forEach((name, values) -> {
            if (!known.contains(name)) {
                throw Problem.invalid("The query may have %s, but has %s"
                                .formatted(String.join(", ", known), Cell.quote(name)))
                        .raise();
            }
            int most = name.equals("map") ? MOST_MAPPED : 1;
            if (values.length > most) {
                throw Problem.invalid(name + " may be given " + (most == 1 ? "once" : most + " times") + " at most")
                        .raise();
            }
        });
        String report = request.getParameter("report");
        if (report != null && !report.equals("errors")) {
            throw Problem.invalid("report must be errors").raise();
        }
        String[] map = request.getParameterValues("map");
        Matcher charset = CHARSET.matcher(String.valueOf(request.getHeader(HttpHeaders.CONTENT_TYPE)));
        String key = request.getHeader(IdempotencyKey.HEADER);
        return new ImportOptions(
                flag(request, "dryRun"),
                flag(request, "skipErrors"),
                report != null,
                map == null ? List.of() : List.of(map),
                charset.find() ? charset.group(1) : null,
                request.getParameter("sheet"),
                key == null ? null : IdempotencyKey.fromHeader(key));
    }

    /** Identifies an import, so that another one with the same key is refused. */
    public Object fingerprint(String fileSha256) {
        // Keys from before skipErrors and map existed have the short form, and they must still match.
        return skipErrors || !map.isEmpty()
                ? Arrays.asList(fileSha256, charset, sheet, skipErrors, map)
                : Arrays.asList(fileSha256, charset, sheet);
    }

    private static boolean flag(HttpServletRequest request, String name) {
        String value = Objects.requireNonNullElse(request.getParameter(name), "false");
        if (!value.matches("(?i)true|false")) {
            throw Problem.invalid(name + " must be true or false").raise();
        }
        return Boolean.parseBoolean(value);
    }
}
