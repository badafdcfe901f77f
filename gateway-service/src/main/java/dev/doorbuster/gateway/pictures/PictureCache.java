package dev.doorbuster.gateway.pictures;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import dev.doorbuster.common.batch.Traffic;
import dev.doorbuster.common.branding.PictureUrls;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.problem.RequestId;
import dev.doorbuster.gateway.routing.Upstreams;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/**
 * Keeps the pictures that are asked for most. One request fetches a picture for all who wait. A picture never changes,
 * so it is not refreshed as a public page is. Its memory is apart from the pages', so no picture displaces a sale.
 */
@Component
public class PictureCache {
    private static final Pattern PICTURE = Pattern.compile(PictureUrls.PATH + "[0-9a-f]{" + PictureUrls.ID_LENGTH + "}"
            + PictureUrls.WIDTHS.stream().map(String::valueOf).collect(Collectors.joining("|", "(\\?width=(", "))?")));

    private static final long MAX_BYTES = 32 << 20;
    private static final int BYTES_PER_ENTRY = 1024;
    /** The products' pages use the same connections, and must not wait behind a long queue of pictures. */
    private static final int MAX_FETCHES = 256;

    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final Duration PICTURE_KEPT_FOR = Duration.ofDays(1);
    /** A crowd may ask for a picture that is missing, too. */
    private static final Duration REFUSAL_KEPT_FOR = Duration.ofSeconds(1);

    private static final Refused MISSING = new Refused(Problem.notFound("picture"));
    private static final Refused UNAVAILABLE = new Refused(Problem.unavailable("The inventory service"));
    private static final Refused BUSY = new Refused(Problem.overloaded("Too many pictures are being fetched."));

    /** What came of asking the inventory service. */
    sealed interface Fetched permits CachedPicture, Refused {}

    record Refused(Problem problem) implements Fetched {}

    private final AsyncCache<String, Fetched> copies = Caffeine.newBuilder()
            .maximumWeight(MAX_BYTES)
            .weigher((String uri, Fetched copy) ->
                    BYTES_PER_ENTRY + (copy instanceof CachedPicture picture ? picture.bytes() : 0))
            .expireAfter(Expiry.writing(
                    (String uri, Fetched copy) -> copy instanceof Refused ? REFUSAL_KEPT_FOR : PICTURE_KEPT_FOR))
            .executor(Runnable::run)
            .buildAsync();
    private final Semaphore fetches;
    private final Upstreams upstreams;

    @Autowired
    PictureCache(Upstreams upstreams) {
        this(upstreams, MAX_FETCHES);
    }

    PictureCache(Upstreams upstreams, int maxFetches) {
        this.fetches = new Semaphore(maxFetches);
        this.upstreams = upstreams;
    }

    /** False also for an unusual spelling of a picture's URL, which is simply passed on. */
    public static boolean isPicture(String requestTarget) {
        return requestTarget.startsWith(PictureUrls.PATH)
                && PICTURE.matcher(requestTarget).matches();
    }

    /** True if reading it starts no fetch. */
    public boolean has(String uri) {
        return copies.getIfPresent(uri) != null;
    }

    /** It fails with a problem if there is no such picture, or if it cannot be fetched now. */
    public Mono<CachedPicture> read(String uri, String requestId) {
        CompletableFuture<Fetched> copy = copies.get(
                uri,
                (same, executor) -> fetchIfRoom(uri)
                        .contextWrite(context -> context.put(RequestId.FIELD, requestId))
                        .toFuture());
        // Many wait for one fetch, so a client that leaves must not cancel it.
        return Mono.fromFuture(copy, true)
                .flatMap(fetched -> fetched instanceof Refused refused
                        ? Mono.error(refused.problem().raise())
                        : Mono.just((CachedPicture) fetched));
    }

    private Mono<Fetched> fetchIfRoom(String uri) {
        return fetches.tryAcquire()
                ? fetch(uri).onErrorReturn(UNAVAILABLE).doFinally(signal -> fetches.release())
                : Mono.just(BUSY);
    }

    private Mono<Fetched> fetch(String uri) {
        return upstreams
                .client("inventory", Traffic.WATCHING)
                .call((http, instance) -> http.responseTimeout(TIMEOUT)
                        .get()
                        .uri(instance.resolve(uri))
                        .responseSingle((response, body) -> {
                            HttpHeaders headers = response.responseHeaders();
                            return switch (response.status().code()) {
                                case 200 ->
                                    body.asByteArray()
                                            .<Fetched>map(content -> new CachedPicture(
                                                    content,
                                                    headers.get(
                                                            HttpHeaderNames.CONTENT_TYPE,
                                                            MediaType.APPLICATION_OCTET_STREAM_VALUE),
                                                    headers.get(HttpHeaderNames.ETAG)));
                                case 404 -> Mono.<Fetched>just(MISSING);
                                default -> Mono.<Fetched>just(UNAVAILABLE);
                            };
                        }));
    }
}
