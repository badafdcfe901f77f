package dev.doorbuster.gateway.storefront;

import dev.doorbuster.common.branding.Branding;
import dev.doorbuster.common.problem.RequestId;
import dev.doorbuster.gateway.pages.CachedPage;
import dev.doorbuster.gateway.pages.PageCache;
import dev.doorbuster.gateway.pages.PageKey;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import tools.jackson.databind.json.JsonMapper;

/**
 * The shop's name, logo, links and picture hosts as they are now. They are fetched as a public page is, about once a
 * second while somebody asks. The pages must open without the inventory service too, so reading them never fails.
 */
@Component
class LiveBranding {
    private static final PageKey DOCUMENT = new PageKey("inventory", Branding.INTERNAL_PATH);
    private static final Duration MAX_WAIT = Duration.ofSeconds(1);
    private static final Pattern STARTS_WITH_ORIGIN = Pattern.compile("^" + Branding.ORIGIN);

    @SuppressWarnings("ArrayRecordComponent") // Two copies are never compared.
    private record Copy(byte[] json, Branding branding) {}

    private final PageCache pages;
    private final List<String> configuredOrigins;
    private volatile Copy last;

    LiveBranding(PageCache pages, StorefrontSettings settings) {
        this.pages = pages;
        this.configuredOrigins = settings.imageOrigins();
        this.last = new Copy(new byte[0], withAllOrigins(Branding.NONE));
    }

    /** Its {@code imageOrigins} are all that are allowed: the admin's, the logo's and those of the configuration. */
    Mono<Branding> read() {
        return Mono.deferContextual(context ->
                        pages.read(DOCUMENT, RequestId.keptOrNew(context.getOrDefault(RequestId.FIELD, null))))
                .map(this::parse)
                .timeout(MAX_WAIT)
                .onErrorComplete()
                .switchIfEmpty(Mono.fromSupplier(() -> last.branding()));
    }

    private Branding parse(CachedPage page) {
        byte[] json = Objects.requireNonNull(page.answer(null, (header, value) -> {}));
        Copy copy = last;
        if (!Arrays.equals(json, copy.json())) {
            copy = new Copy(json, withAllOrigins(JsonMapper.shared().readValue(json, Branding.class)));
            last = copy;
        }
        return copy.branding();
    }

    /** They go into a header, so only the origin at the start of each is taken, whatever the database holds. */
    private Branding withAllOrigins(Branding saved) {
        List<String> origins = Stream.of(
                        configuredOrigins.stream(), saved.imageOrigins().stream(), Stream.ofNullable(saved.logoUrl()))
                .flatMap(urls -> urls)
                .flatMap(url -> STARTS_WITH_ORIGIN.matcher(url).results())
                .map(MatchResult::group)
                .distinct()
                .toList();
        return new Branding(saved.name(), saved.logoUrl(), saved.links(), origins);
    }
}
