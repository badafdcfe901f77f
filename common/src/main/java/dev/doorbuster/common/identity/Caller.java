package dev.doorbuster.common.identity;

/** The holder of a verified token. {@code id} is its {@code sub}. */
public record Caller(String id, boolean admin, boolean viewer) {}
