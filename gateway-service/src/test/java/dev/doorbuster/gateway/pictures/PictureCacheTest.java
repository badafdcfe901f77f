package dev.doorbuster.gateway.pictures;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.doorbuster.common.branding.PictureUrls;
import dev.doorbuster.common.problem.ProblemException;
import dev.doorbuster.gateway.routing.StubService;
import dev.doorbuster.gateway.routing.StubService.Reply;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PictureCacheTest {
    private static final Duration LIMIT = Duration.ofSeconds(30);
    private static final int MAX_FETCHES = 8;

    private final CompletableFuture<Reply> held = new CompletableFuture<>();
    private final StubService service = new StubService(any -> held.join());
    private final PictureCache pictures = new PictureCache(StubService.upstreams(service), MAX_FETCHES);

    PictureCacheTest() throws IOException {}

    @AfterEach
    void stop() {
        held.cancel(true);
        service.close();
    }

    @Test
    void aCrowdSharesOneFetchAndLaterReadersNeedNone() {
        List<CompletableFuture<CachedPicture>> crowd = IntStream.range(0, 1000)
                .mapToObj(any -> pictures.read(url(1), "id").toFuture())
                .toList();
        crowd.get(0).cancel(true);

        held.complete(new Reply(200, "pixels"));

        assertThat(crowd.subList(1, 1000)).map(copy -> copy.join().bytes()).containsOnly(6);
        assertThat(pictures.read(url(1), "id").toFuture()).isCompleted();
        assertThat(service.asked).hasSize(1);
    }

    @Test
    void aRefusalIsRememberedForASecondOnly() throws InterruptedException {
        service.answer(asked -> new Reply(asked.startsWith(url(1)) ? 404 : 500, "{}"));
        assertThat(refusalOf(url(1))).isEqualTo("NOT_FOUND");
        assertThat(refusalOf(url(2))).isEqualTo("UNAVAILABLE");
        service.answer(any -> new Reply(200, "pixels"));

        Thread.sleep(1100);

        assertThat(pictures.read(url(1), "id").block(LIMIT).bytes()).isEqualTo(6);
        assertThat(pictures.read(url(2), "id").block(LIMIT).bytes()).isEqualTo(6);
    }

    @Test
    void onlySoManyFetchesAreUnderWayAtOnce() {
        List<CompletableFuture<CachedPicture>> fetches = IntStream.range(0, MAX_FETCHES)
                .mapToObj(number -> pictures.read(url(number), "id").toFuture())
                .toList();

        assertThat(refusalOf(url(100))).isEqualTo("OVERLOADED");

        held.complete(new Reply(200, "pixels"));
        fetches.forEach(CompletableFuture::join);
        assertThat(pictures.read(url(101), "id").block(LIMIT).bytes()).isEqualTo(6);
    }

    @Test
    void itsMemoryIsLimited() {
        held.complete(new Reply(200, "x".repeat(PictureUrls.MAX_BYTES)));

        IntStream.range(0, 40)
                .forEach(number -> pictures.read(url(number), "id").block(LIMIT));

        assertThat(IntStream.range(0, 40).filter(number -> pictures.has(url(number))))
                .hasSizeBetween(1, 33);
    }

    private String refusalOf(String url) {
        return catchThrowableOfType(
                        ProblemException.class, () -> pictures.read(url, "id").block(LIMIT))
                .problem()
                .code();
    }

    private static String url(int number) {
        return PictureUrls.PATH + "%032x".formatted(number);
    }
}
