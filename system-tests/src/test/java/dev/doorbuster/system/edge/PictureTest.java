package dev.doorbuster.system.edge;

import static dev.doorbuster.system.branding.Pictures.download;
import static dev.doorbuster.system.branding.Pictures.newPng;
import static dev.doorbuster.system.branding.Pictures.upload;
import static dev.doorbuster.system.branding.Pictures.uploadInChunks;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.common.request.Bounds;
import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.harness.Crowd;
import dev.doorbuster.system.harness.Mysql;
import dev.doorbuster.system.harness.TestStack;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PictureTest extends EdgeTest {
    @Test
    void anUploadedPictureIsServedInThreeSizesByEveryInstanceAndMayBeCachedForEver() throws Exception {
        byte[] file = newPng(1500, 300);

        String url = upload(admin, file).is(201).text("url");

        uploadInChunks(admin, file).is(201).has("url", url);
        for (URI host :
                List.of(TestStack.gateway(), TestStack.instance("inventory", 0), TestStack.instance("inventory", 1))) {
            assertThat(download(host, url).getWidth()).isEqualTo(1200);
            assertThat(download(host, url + "?width=480").getWidth()).isEqualTo(480);
            assertThat(download(host, url + "?width=160").getHeight()).isEqualTo(32);
            Request read = visitor.at(host).get("").path(url);
            Answer picture = read.send().is(200);
            assertThat(picture.header("Content-Type")).isEqualTo("image/jpeg");
            assertThat(picture.header("Cache-Control")).isEqualTo("max-age=31536000, public, immutable");
            assertThat(picture.header("X-Content-Type-Options")).isEqualTo("nosniff");
            read.header("If-None-Match", picture.header("ETag")).send().is(304);
            read.query("width=200").send().isInvalid("width");
            read.query("width=wide").send().isInvalid("width");
        }
        visitor.get("/images/" + "0".repeat(32)).send().isNotFound();
        visitor.get("/images/logo.png").send().isNotFound();
    }

    @Test
    void picturesThatArriveTogetherTakeTurns() throws Exception {
        List<byte[]> files = List.of(newPng(200, 200), newPng(200, 200), newPng(200, 200));

        List<Answer> answers =
                Crowd.atOnce(6, i -> upload(admin, files.get(i / 2)).is(201));

        assertThat(answers.stream().map(answer -> answer.text("url")).distinct())
                .hasSize(3);
    }

    @Test
    void aFileThatIsNoWholePictureOrTooLargeIsRefusedAndNothingIsStored() throws Exception {
        byte[] file = newPng(100, 100);
        int stored = storedSizes();

        upload(admin, new byte[0]).isInvalid("PNG, JPEG or WebP");
        upload(admin, Arrays.copyOf(file, file.length / 2)).isInvalid("incomplete");
        byte[] tooLarge = Arrays.copyOf(file, Bounds.PICTURE_BYTES + 1);
        for (Caller sender : List.of(admin, admin.at(TestStack.instance("inventory", 0)))) {
            upload(sender, tooLarge).isRefused(413, "TOO_LARGE");
            uploadInChunks(sender, tooLarge).isRefused(413, "TOO_LARGE");
        }

        assertThat(storedSizes()).isEqualTo(stored);
        uploadInChunks(admin, Arrays.copyOf(file, Bounds.PICTURE_BYTES)).is(201);
    }

    @Test
    void aPictureInMemoryNeedsNeitherMySqlNorTheRateLimitAndOthersHaveALimitOfTheirOwn() throws Exception {
        String url = upload(admin, newPng(20, 20)).is(201).text("url");
        Request read = visitor.get("").path(url);
        read.send().is(200);
        assertThat(Mysql.jdbc().update("DELETE FROM pictures WHERE id = ?", url.replaceFirst(".*/", "")))
                .isEqualTo(3);
        limits("{\"perAddress\":{\"perSecond\":1,\"burst\":5}}").send().is(200);

        assertThat(outcomes(burst(50, i -> visitor.get("/images/%032x".formatted(i + 1)))))
                .containsOnlyKeys("NOT_FOUND", "RATE_LIMITED");

        assertThat(outcomes(burst(50, i -> read))).isEqualTo(Map.of("200", 50L));
        assertThat(outcomes(burst(4, i -> visitor.get("/time")))).containsOnlyKeys("200");
    }

    private static int storedSizes() {
        return Mysql.jdbc().queryForObject("SELECT COUNT(*) FROM pictures", Integer.class);
    }
}
