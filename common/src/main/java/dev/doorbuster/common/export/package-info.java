/** Writes CSV files that a spreadsheet opens safely. */
@NullMarked
package dev.doorbuster.common.export;

import org.jspecify.annotations.NullMarked;
