package dev.doorbuster.common.identity;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

@ConfigurationProperties("doorbuster")
public record IdentitySettings(@DefaultValue("") String jwtSecret) {
    public IdentitySettings {
        Secrets.requireStrong("DOORBUSTER_JWT_SECRET", jwtSecret);
    }
}
