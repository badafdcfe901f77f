package dev.doorbuster.system.branding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Contract;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.Random;
import javax.imageio.ImageIO;

/** Uploads and downloads pictures. The other tests' client carries only text. */
public final class Pictures {
    private static final String UPLOADS = "/api/v1/admin/images";
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private Pictures() {}

    /** A PNG that nobody has uploaded yet. It has three bytes for each pixel. */
    public static byte[] newPng(int width, int height) throws IOException {
        BufferedImage picture = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        picture.setRGB(
                0, 0, width, height, new Random().ints((long) width * height).toArray(), 0, width);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        ImageIO.write(picture, "png", file);
        return file.toByteArray();
    }

    public static Answer upload(Caller admin, byte[] file) {
        return upload(admin, BodyPublishers.ofByteArray(file));
    }

    /** It has the content type that curl sends unless told otherwise, since only the bytes count. */
    private static Answer upload(Caller admin, BodyPublisher file) {
        HttpRequest.Builder request = HttpRequest.newBuilder(admin.host().resolve(UPLOADS))
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(file);
        admin.headers().forEach(request::header);
        HttpResponse<String> response =
                HTTP.sendAsync(request.build(), BodyHandlers.ofString()).join();
        Answer answer = new Answer("POST " + UPLOADS, response.statusCode(), response.headers(), response.body());
        Contract.check("POST", UPLOADS, "", answer);
        return answer;
    }

    public static Answer uploadInChunks(Caller admin, byte[] file) {
        return upload(admin, BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(file)));
    }

    public static BufferedImage download(URI host, String url) throws IOException, InterruptedException {
        HttpResponse<byte[]> response =
                HTTP.send(HttpRequest.newBuilder(host.resolve(url)).build(), BodyHandlers.ofByteArray());
        assertThat(response.statusCode()).isEqualTo(200);
        return ImageIO.read(new ByteArrayInputStream(response.body()));
    }
}
