package dev.doorbuster.common.branding;

import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Size;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The document behind {@code /admin/shop}.
 *
 * @param imageOrigins other hosts that the pages may show pictures from. They go into a header, so they are few and short
 */
public record Branding(
        @Size(max = 64) @Pattern(regexp = ONE_VISIBLE_LINE, message = "must be one line of visible text") @Nullable
        String name,

        @Size(max = 2048)
        @Pattern(regexp = LOGO_URL, message = "must be an http(s) URL or a path, without spaces")
        @Nullable
        String logoUrl,

        @Size(max = 8) List<@NotNull @Valid Link> links,

        @Size(max = 20)
        List<@NotNull @Size(max = 128) @Pattern(regexp = ORIGIN, message = ORIGIN_RULE) String> imageOrigins) {

    /** Where the gateways read it from the inventory service. */
    public static final String INTERNAL_PATH = "/internal/branding";

    /** It has no character that could end a value in a header, or widen a Content-Security-Policy. */
    public static final String ORIGIN = "https?://([A-Za-z0-9.-]{1,253}|\\[[0-9a-fA-F:]{2,39}])(:[0-9]{1,5})?";

    private static final String ORIGIN_RULE =
            "must be an origin such as https://cdn.example, with nothing after the host";
    private static final String ONE_VISIBLE_LINE = "(?=.*[\\p{L}\\p{N}\\p{S}\\p{P}])\\P{Cc}*";
    private static final String NO_SPACE = "[^\\p{Z}\\p{Cc}]";
    /** To a browser, a second slash or a backslash would start the name of another host. */
    private static final String PATH = "/(?![/\\\\])" + NO_SPACE + "*";

    private static final String LOGO_URL = ORIGIN + "/" + NO_SPACE + "*|" + PATH;
    private static final String LINK_URL = "(?i)(https?://|mailto:)" + NO_SPACE + "+|" + PATH;

    public static final Branding NONE = new Branding(null, null, List.of(), List.of());

    public record Link(
            @NotBlank @Size(max = 64) String title,

            @NotNull
            @Size(max = 2048)
            @Pattern(regexp = LINK_URL, message = "must be an http(s) or mailto URL or a path, without spaces")
            String url) {}

    public Branding {
        links = Objects.requireNonNullElse(links, List.of());
        imageOrigins = Objects.requireNonNullElse(imageOrigins, List.of());
    }
}
