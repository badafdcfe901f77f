package dev.doorbuster.inventory.importing;

import dev.doorbuster.common.problem.Problem;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.springframework.stereotype.Component;

/** Receives the files of all imports, one at a time, because the heap has room for only one. */
@Component
public class Uploads {
    /** A client may retry just after its upload broke off. This wait gives the broken import time to end. */
    private static final long WAIT_MILLIS = 250;

    private final Semaphore oneAtATime = new Semaphore(1);

    public interface Work<T> {
        T on(Upload upload) throws IOException;
    }

    public <T> T receive(HttpServletRequest request, Work<T> work) throws IOException, InterruptedException {
        if (!oneAtATime.tryAcquire(WAIT_MILLIS, TimeUnit.MILLISECONDS)) {
            throw Problem.overloaded("Another import is running. Nothing was imported: send the file again.")
                    .raise();
        }
        try (Upload upload = Upload.receive(request.getInputStream())) {
            return work.on(upload);
        } finally {
            oneAtATime.release();
        }
    }
}
