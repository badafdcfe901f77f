package dev.doorbuster.gateway.ratelimit;

import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

@ConfigurationProperties("doorbuster")
record ProxySettings(@DefaultValue List<String> trustedProxies) {}
