package dev.doorbuster.inventory.importing;

import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.IdempotencyKey;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;

/** What the query and the headers of an import request ask for. */
public record ImportOptions(
        boolean dryRun,
        @Nullable String charset,
        @Nullable String sheet,
        @Nullable IdempotencyKey key) {
    private static final Pattern CHARSET = Pattern.compile("(?i);\\s*charset\\s*=\\s*\"?([^\";\\s]+)");

    /**
     * An unknown parameter is refused: a misspelt {@code dryRun} would otherwise import the file.
     *
     * @param others the parameters that the route reads itself
     */
    public static ImportOptions of(HttpServletRequest request, String... others) throws IOException {
        // By default curl declares its body to be a form. If we asked for the parameters first, Tomcat would parse it.
        request.getInputStream();
        List<String> known =
                Stream.concat(Stream.of(others), Stream.of("dryRun")).toList();
        request.getParameterMap().forEach((name, values) -> {
            if (!(known.contains(name) || name.equals("sheet")) || values.length > 1) {
                throw Problem.invalid("The query may have %s and sheet, once each, but has %s"
                                .formatted(String.join(", ", known), Cell.quote(name)))
                        .raise();
            }
        });
        Matcher charset = CHARSET.matcher(String.valueOf(request.getHeader(HttpHeaders.CONTENT_TYPE)));
        String key = request.getHeader(IdempotencyKey.HEADER);
        return new ImportOptions(
                flag(request, "dryRun"),
                charset.find() ? charset.group(1) : null,
                request.getParameter("sheet"),
                key == null ? null : IdempotencyKey.fromHeader(key));
    }

    public static boolean flag(HttpServletRequest request, String name) {
        String value = Objects.requireNonNullElse(request.getParameter(name), "false");
        if (!value.matches("(?i)true|false")) {
            throw Problem.invalid(name + " must be true or false").raise();
        }
        return Boolean.parseBoolean(value);
    }
}
