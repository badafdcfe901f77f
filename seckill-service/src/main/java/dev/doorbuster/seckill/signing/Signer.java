package dev.doorbuster.seckill.signing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.springframework.stereotype.Component;

/** Signs purchase URLs, challenges and households. Each has its own prefix, so no signature fits another use. */
@Component
public class Signer {
    private final SecretKeySpec key;

    Signer(EntrySettings settings) {
        this.key = new SecretKeySpec(settings.entrySecret().getBytes(UTF_8), "HmacSHA256");
    }

    public byte[] sign(String text) {
        try {
            Mac mac = Mac.getInstance(key.getAlgorithm());
            mac.init(key);
            return mac.doFinal(text.getBytes(UTF_8));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JDK has HmacSHA256", e);
        }
    }
}
