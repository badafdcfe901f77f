package dev.doorbuster.common.warmup;

import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/** How long a warm-up may take at most; 0 turns it off. */
@ConfigurationProperties("doorbuster")
@Validated
record WarmUpSettings(@DefaultValue("15") @Min(0) @Max(600) int warmUpSeconds) {}
