package dev.doorbuster.inventory.importing;

import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.Bounds;
import dev.doorbuster.common.request.Sha256;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import org.apache.catalina.connector.ClientAbortException;

/** A request's body in a temporary file, which closing deletes. */
public record Upload(Path file, String sha256) implements Closeable {

    static Upload receive(InputStream body) throws IOException {
        Path file = Files.createTempFile("doorbuster-import-", null);
        try (OutputStream out = Files.newOutputStream(file)) {
            MessageDigest digest = Sha256.digest();
            byte[] buffer = new byte[64 * 1024];
            long bytes = 0;
            for (int read; (read = fill(body, buffer)) > 0; ) {
                bytes += read;
                if (bytes > Bounds.IMPORT_BYTES) {
                    throw Problem.tooLarge(Bounds.IMPORT_BYTES).raise();
                }
                digest.update(buffer, 0, read);
                out.write(buffer, 0, read);
            }
            return new Upload(file, HexFormat.of().formatHex(digest.digest()));
        } catch (IOException | RuntimeException e) {
            Files.delete(file);
            throw e;
        }
    }

    /** If the upload breaks off, Tomcat has already answered. This exception keeps it from being logged as our fault. */
    private static int fill(InputStream body, byte[] buffer) throws ClientAbortException {
        try {
            return body.readNBytes(buffer, 0, buffer.length);
        } catch (IOException e) {
            throw new ClientAbortException(e);
        }
    }

    @Override
    public void close() throws IOException {
        Files.delete(file);
    }
}
