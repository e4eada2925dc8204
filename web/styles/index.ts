// The element's styles. Its views share its one shadow root, so these are all of them.
import { unsafeCSS } from "lit";
import board from "./board.css?inline";
import controls from "./controls.css?inline";
import panels from "./panels.css?inline";
import play from "./play.css?inline";
import qGames from "./q-games.css?inline";
import shell from "./shell.css?inline";
import theme from "./theme.css?inline";
import train from "./train.css?inline";
import watch from "./watch.css?inline";

export const styles = [theme, controls, shell, board, watch, play, train, qGames, panels].map(unsafeCSS);
