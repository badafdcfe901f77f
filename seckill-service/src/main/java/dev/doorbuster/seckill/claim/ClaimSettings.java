package dev.doorbuster.seckill.claim;

import jakarta.validation.constraints.Min;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/** @param maxBacklog the most claims of one sale that may wait for the writer; further purchases get 503 */
@ConfigurationProperties("doorbuster")
@Validated
record ClaimSettings(@DefaultValue("200000") @Min(1) int maxBacklog) {}
