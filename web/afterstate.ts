// The script that other pages include. It defines <afterstate-demo>.
import "./element/demo";
