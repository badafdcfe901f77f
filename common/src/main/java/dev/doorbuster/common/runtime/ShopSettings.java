package dev.doorbuster.common.runtime;

import java.util.Currency;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** What holds for the whole shop. */
@ConfigurationProperties("doorbuster")
public record ShopSettings(@DefaultValue("USD") Currency currency) {}
